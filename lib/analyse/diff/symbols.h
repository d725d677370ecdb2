/* Compares the symbols of one unit. */
#ifndef DIFF_SYMBOLS_H
#define DIFF_SYMBOLS_H

#include "analyse/diff/change.h"

/* A unit's rows in all the runs. A task's thing is the index of its symbol's sighting. */
typedef struct {
	Sightings symbols, tasks;
} UnitRows;

/*
 * Appends a difference for each symbol, or none unless both sides have symbols. A change is what
 * sets a symbol apart from the others of its unit. One that a stall could explain is left unsure,
 * and so is one in a symbol that is too much of its unit to be set against the rest.
 */
void compare_symbols(Comparison *comparison, const UnitRows *rows, Runs runs, Str unit,
                     double unit_noise);

/* How many times as long most of the symbols took; 0 if there are too few to tell. */
double symbols_slowdown(const UnitRows *rows, Runs runs);

#endif
