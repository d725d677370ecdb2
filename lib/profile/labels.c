#include "profile/labels.h"

const char *const PHASE_NAMES[PHASE_COUNT] = {
    "", "frontend", "metadata", "backend", "link", "overhead", "profiler", "wait",
};

#define ALL_IN(phase) PHASE_##phase, PHASE_##phase
#define INHERITS ALL_IN(INHERITED)

/* The first match counts. A name that ends in * is a prefix. Older and newer names stand together.
 */
static const struct {
	const char *name;
	Meaning meaning;
} LABELS[] = {
    {"Query", {IS_QUERY, INHERITS}},
    {"LLVM Pass", {IS_LLVM_PASS, ALL_IN(BACKEND)}},
    {"QueryBlocked", {0, PHASE_WAIT, PHASE_INHERITED}},
    {"IncrementalLoadResult", {0, PHASE_OVERHEAD, PHASE_INHERITED}},
    {"IncrementalResultHashing", {0, PHASE_OVERHEAD, PHASE_INHERITED}},

    {"self_profile_alloc_query_strings", {0, ALL_IN(PROFILER)}},
    {"generate_crate_metadata", {0, ALL_IN(METADATA)}},
    {"write_compressed_metadata", {0, ALL_IN(METADATA)}},

    /* A binary collects its mono items under codegen_crate, and a library before it. */
    {"codegen_crate", {0, PHASE_WAIT, PHASE_FRONTEND}},
    {"compile_first_CGU_batch", {0, PHASE_WAIT, PHASE_BACKEND}},
    {"finish_ongoing_codegen", {0, PHASE_WAIT, PHASE_BACKEND}},
    {"join_worker_thread", {0, PHASE_WAIT, PHASE_BACKEND}},
    {"LLVM_passes*", {0, PHASE_WAIT, PHASE_BACKEND}},
    {"LLVM_thinlto", {0, PHASE_WAIT, PHASE_BACKEND}},
    {"LLVM_fatlto", {RUNS_LTO, ALL_IN(BACKEND)}},
    {"codegen_module", {KEY_IS_CGU | LOWERS_CGU, ALL_IN(BACKEND)}},
    {"codegen_module_optimize", {KEY_IS_CGU | OPTIMIZES_CGU, ALL_IN(BACKEND)}},
    {"codegen_module_perform_lto", {KEY_IS_CGU | RUNS_LTO, ALL_IN(BACKEND)}},
    {"codegen_copy_artifacts_from_incr_cache", {0, ALL_IN(OVERHEAD)}},
    {"codegen_thin_generate_lto_work", {0, ALL_IN(BACKEND)}},
    {"codegen_generate_lto_work", {0, ALL_IN(BACKEND)}},
    {"write_allocator_module", {0, ALL_IN(BACKEND)}},
    {"LLVM_*", {KEY_IS_CGU, ALL_IN(BACKEND)}},

    {"link", {0, ALL_IN(LINK)}},
    {"link_crate", {0, ALL_IN(LINK)}},
    {"link_binary", {0, ALL_IN(LINK)}},
    {"run_linker", {0, ALL_IN(LINK)}},

    {"incr_comp_*", {0, ALL_IN(OVERHEAD)}},
    {"setup_dep_graph", {0, ALL_IN(OVERHEAD)}},
    {"serialize_dep_graph", {0, ALL_IN(OVERHEAD)}},
    {"serialize_work_products", {0, ALL_IN(OVERHEAD)}},
    {"copy_all_cgu_workproducts_to_incr_comp_cache_dir", {0, ALL_IN(OVERHEAD)}},

    {"local_def_id_to_hir_id", {KEY_IS_LOCAL, INHERITS}},
    {"opt_local_def_id_to_hir_id", {KEY_IS_LOCAL, INHERITS}},
    {"opt_hir_owner_nodes", {KEY_IS_LOCAL, INHERITS}},
    {"typeck", {KEY_IS_LOCAL | DEFINES_BODY, INHERITS}},
    {"typeck_root", {KEY_IS_LOCAL | DEFINES_BODY, INHERITS}},
    {"mir_built", {KEY_IS_LOCAL | DEFINES_BODY, INHERITS}},
    {"mir_borrowck", {KEY_IS_LOCAL | DEFINES_BODY, INHERITS}},
    {"hir_module_items", {KEY_IS_LOCAL | KEY_IS_MODULE, INHERITS}},
    {"lint_mod", {KEY_IS_LOCAL | KEY_IS_MODULE, INHERITS}},
    {"check_mod_*", {KEY_IS_LOCAL | KEY_IS_MODULE, INHERITS}},
    {"expand_proc_macro", {KEY_IS_MACRO, INHERITS}},
    {"expand_derive_proc_macro*", {KEY_IS_MACRO, INHERITS}},
    {"evaluate_obligation", {KEY_IS_PROOF, INHERITS}},
    {"type_op_prove_predicate", {KEY_IS_PROOF, INHERITS}},
    {"codegen_select_candidate", {KEY_IS_PROOF, INHERITS}},

    {"coherent_trait", {VISITS_ALL_IMPLS | CHECKS_TRAIT_IMPLS, INHERITS}},
    {"specialization_graph_of", {VISITS_ALL_IMPLS, INHERITS}},
    {"trait_impls_of", {VISITS_ALL_IMPLS, INHERITS}},
    {"incoherent_impls", {VISITS_ALL_IMPLS, INHERITS}},
    {"collect_and_partition_mono_items", {PRINTS_MONO_ITEMS, INHERITS}},

    {"fn_sig", {DEFINES_FUNCTION, INHERITS}},
    {"adt_def", {DEFINES_DATA_TYPE, INHERITS}},
    {"trait_def", {DEFINES_TRAIT, INHERITS}},
    {"eval_static_initializer", {DEFINES_STATIC, INHERITS}},
    {"type_of", {DEFINES_TYPE, INHERITS}},
    {"associated_item", {DEFINES_MEMBER, INHERITS}},
    {"check_well_formed", {CHECKS_ITEM, INHERITS}},
    {"orphan_check_impl", {CHECKS_ORPHAN_RULE, INHERITS}},
    {"implied_outlives_bounds*", {ASSUMES_TYPE, INHERITS}},
};

Meaning
label_meaning(Str label)
{
	for (size_t i = 0; i < COUNT_OF(LABELS); i++) {
		Str name = str_from(LABELS[i].name);
		if (str_eat_end(&name, STR("*")) ? str_starts(label, name) : str_equal(label, name))
			return LABELS[i].meaning;
	}
	return (Meaning){0, INHERITS};
}
