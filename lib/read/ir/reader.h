/*
 * Reads LLVM's text IR, laid out as LLVM 15 and later print it, one module at a time. A file may
 * hold several, as cat joins them. What is not IR is fatal.
 */
#ifndef IR_READER_H
#define IR_READER_H

#include "base/file.h"
#include "read/ir/module.h"

/* The module is freed when the visitor returns. */
typedef void ModuleVisitor(const Module *module, void *context);

void read_modules(Paths paths, ModuleVisitor *visit, void *context);

#endif
