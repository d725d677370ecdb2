/* The "CG Profile" of profile-guided IR: how often each function called each other one. */
#ifndef IR_CALL_PROFILE_H
#define IR_CALL_PROFILE_H

#include "base/file.h"
#include "read/ir/output.h"

/* Writes "caller callee count". Fatal if no module has such a profile. */
void write_call_profile(Paths inputs, Output *out);

#endif
