/* The tables of generic-rank(1). */
#ifndef GENERICS_TABLES_H
#define GENERICS_TABLES_H

#include "analyse/generics/catalog.h"
#include "base/table/writer.h"

/* A row for each generic definition, dearest first. */
void put_generics(Catalog *catalog, TableWriter *out);
/* A row for each generic that the recorded code has or calls, with all that it brings. */
void put_calls(Catalog *catalog, TableWriter *out);
/* A row for each generic definition and each symbol that causes instances of it. */
void put_causes(Catalog *catalog, TableWriter *out);
/* One row for all of them together. */
void put_generics_total(Catalog *catalog, TableWriter *out);

/* All four, as generics.tsv, calls.tsv, causes.tsv and total.tsv. */
void write_generics(Catalog *catalog, const char *folder);

#endif
