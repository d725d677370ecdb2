/* The few references that hold a large cycle together. */
#ifndef SPLIT_CUT_H
#define SPLIT_CUT_H

#include "analyse/needs/atoms.h"

/*
 * Up to MOST references within the largest atom, chosen for the time that leaves it for each one
 * removed. There are none if that would be little. Their ends are numbered as in the codebase.
 */
EdgeList cut_cycle(const Atoms *atoms, size_t most);

#endif
