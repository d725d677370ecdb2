/*
 * Call-chain clustering (Ottoni and Maher, CGO 2017): from the hottest function down, each one's
 * cluster is put behind that of its main caller. Clusters then go by calls for each byte.
 */
#ifndef ORDER_CLUSTER_H
#define ORDER_CLUSTER_H

#include "analyse/order/call_graph.h"

/*
 * The functions of GRAPH's edges, in the order to link them. GRAPH is as call_graph_keep_hot left
 * it. BYTES is by function; one of size 0 is not in the program, and is left out.
 */
IdList cluster_functions(const CallGraph *graph, const int64_t *bytes);

#endif
