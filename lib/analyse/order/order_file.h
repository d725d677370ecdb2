/* The file that lld's --symbol-ordering-file reads: one symbol a line. */
#ifndef ORDER_ORDER_FILE_H
#define ORDER_ORDER_FILE_H

#include "analyse/order/call_graph.h"
#include "read/ir/code_sizes.h"

/*
 * GRAPH is as call_graph_keep_hot left it. With PROGRAM, its functions may also be demangled names,
 * and those that are not in it are left out; without, all count as being of one size.
 */
void write_order_file(const CallGraph *graph, const CodeSizes *program, TableWriter *out);

#endif
