/* Folded stacks, "main;parse;next 12" a line, as the FlameGraph scripts and inferno write them. */
#ifndef ORDER_STACKS_H
#define ORDER_STACKS_H

#include "analyse/order/call_graph.h"

/* An edge counts the samples that hold it, however often recursion repeats it in one. */
CallGraph stacks_read(Paths inputs);

#endif
