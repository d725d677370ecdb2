#include "read/profile/labels.h"

const char *const PHASE_NAMES[PHASE_COUNT] = {
    "", "frontend", "metadata", "backend", "link", "overhead", "profiler", "wait",
};

const char *const TASK_TEXTS[TASK_COUNT] = {
    "",
    "macro expansion",
    "name resolution",
    "item checking",
    "type checking",
    "trait proving",
    "borrow checking",
    "MIR building",
    "const evaluation",
    "linting",
    "instantiation",
};

#define ALL_IN(phase) PHASE_##phase, PHASE_##phase, TASK_INHERITED
#define ONLY_SELF_IN(phase, inner) PHASE_##phase, PHASE_##inner, TASK_INHERITED
#define DOES(task) PHASE_INHERITED, PHASE_INHERITED, TASK_##task
#define INHERITS DOES(INHERITED)

/*
 * The first match counts. A name that ends in * is a prefix. Older and newer names stand together.
 */
static const struct {
	const char *name;
	Meaning meaning;
} LABELS[] = {
    {"Query", {IS_QUERY, INHERITS}},
    {"LLVM Pass", {IS_LLVM_PASS, ALL_IN(BACKEND)}},
    {"QueryBlocked", {0, ONLY_SELF_IN(WAIT, INHERITED)}},
    {"IncrementalLoadResult", {0, ONLY_SELF_IN(OVERHEAD, INHERITED)}},
    {"IncrementalResultHashing", {0, ONLY_SELF_IN(OVERHEAD, INHERITED)}},

    {"self_profile_alloc_query_strings", {0, ALL_IN(PROFILER)}},
    {"generate_crate_metadata", {0, ALL_IN(METADATA)}},
    {"write_compressed_metadata", {0, ALL_IN(METADATA)}},

    {"monomorphization_collector", {IS_QUERY, DOES(INSTANCES)}},
    {"monomorphization_collector_graph_walk", {WALKS_INSTANCES, INHERITS}},
    {"partition_and_assert_distinct_symbols", {IS_QUERY, DOES(INSTANCES)}},
    {"mir_pass_*", {IS_QUERY | NAMES_BODY, DOES(MIR)}},

    /* A binary collects its mono items under codegen_crate, and a library before it. */
    {"codegen_crate", {0, ONLY_SELF_IN(WAIT, FRONTEND)}},
    {"compile_first_CGU_batch", {0, ONLY_SELF_IN(WAIT, BACKEND)}},
    {"finish_ongoing_codegen", {0, ONLY_SELF_IN(WAIT, BACKEND)}},
    {"join_worker_thread", {0, ONLY_SELF_IN(WAIT, BACKEND)}},
    {"LLVM_passes*", {0, ONLY_SELF_IN(WAIT, BACKEND)}},
    {"LLVM_thinlto", {0, ONLY_SELF_IN(WAIT, BACKEND)}},
    {"LLVM_fatlto", {RUNS_LTO, ALL_IN(BACKEND)}},
    {"codegen_module", {KEY_IS_CGU | LOWERS_CGU, ALL_IN(BACKEND)}},
    {"codegen_module_optimize", {KEY_IS_CGU | OPTIMIZES_CGU, ALL_IN(BACKEND)}},
    {"codegen_module_perform_lto", {KEY_IS_CGU | RUNS_LTO, ALL_IN(BACKEND)}},
    {"codegen_copy_artifacts_from_incr_cache", {0, ALL_IN(OVERHEAD)}},
    {"codegen_thin_generate_lto_work", {0, ALL_IN(BACKEND)}},
    {"codegen_generate_lto_work", {0, ALL_IN(BACKEND)}},
    {"write_allocator_module", {0, ALL_IN(BACKEND)}},
    {"LLVM_*", {KEY_IS_CGU, ALL_IN(BACKEND)}},
    {"PassManager<*", {MANAGES_PASSES, INHERITS}},
    {"ModuleToFunctionPassAdaptor", {MANAGES_PASSES, INHERITS}},
    {"ModuleToPostOrderCGSCCPassAdaptor", {MANAGES_PASSES, INHERITS}},
    {"CGSCCToFunctionPassAdaptor", {MANAGES_PASSES, INHERITS}},
    {"FunctionToLoopPassAdaptor", {MANAGES_PASSES, INHERITS}},
    {"DevirtSCCRepeatedPass", {MANAGES_PASSES, INHERITS}},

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
    {"typeck", {KEY_IS_LOCAL | DEFINES_BODY | INFERS_TYPES, DOES(TYPES)}},
    {"typeck_root", {KEY_IS_LOCAL | DEFINES_BODY | INFERS_TYPES, DOES(TYPES)}},
    {"mir_built", {KEY_IS_LOCAL | DEFINES_BODY | CHECKS_TYPED_CODE, DOES(MIR)}},
    {"mir_borrowck", {KEY_IS_LOCAL | DEFINES_BODY | CHECKS_TYPED_CODE, DOES(BORROWS)}},
    {"used_crate_source", {NUMBERS_CRATE, INHERITS}},
    {"hir_module_items", {KEY_IS_LOCAL | KEY_IS_MODULE, INHERITS}},
    {"lint_mod", {KEY_IS_LOCAL | KEY_IS_MODULE, DOES(LINTS)}},
    {"check_mod_*", {KEY_IS_LOCAL | KEY_IS_MODULE, DOES(LINTS)}},
    {"expand_proc_macro", {KEY_IS_MACRO, DOES(MACROS)}},
    {"expand_derive_proc_macro*", {KEY_IS_MACRO, DOES(MACROS)}},
    {"evaluate_obligation", {KEY_IS_PROOF | SELECTS_IMPLS, DOES(TRAITS)}},
    {"type_op_prove_predicate", {KEY_IS_PROOF | SELECTS_IMPLS, DOES(TRAITS)}},
    {"codegen_select_candidate", {KEY_IS_PROOF | SELECTS_IMPLS, DOES(TRAITS)}},

    {"coherent_trait", {COMPARES_IMPLS | CHECKS_TRAIT_IMPLS, DOES(ITEMS)}},
    {"specialization_graph_of", {COMPARES_IMPLS, INHERITS}},
    {"collect_and_partition_mono_items", {PRINTS_MONO_ITEMS, DOES(INSTANCES)}},

    {"items_of_instance", {VISITS_INSTANCE, INHERITS}},

    {"fn_sig", {DEFINES_FUNCTION | READS_SIGNATURE, INHERITS}},
    {"adt_def", {DEFINES_DATA_TYPE, INHERITS}},
    {"trait_def", {DEFINES_TRAIT, INHERITS}},
    {"eval_static_initializer", {DEFINES_STATIC, DOES(CONSTANTS)}},
    {"type_of", {DEFINES_TYPE | READS_SIGNATURE, INHERITS}},
    {"check_well_formed", {CHECKS_ITEM | CHECKS_TYPED_CODE, DOES(ITEMS)}},
    {"orphan_check_impl", {CHECKS_ORPHAN_RULE, INHERITS}},
    {"implied_outlives_bounds*", {ASSUMES_TYPE, INHERITS}},

    {"explicit_predicates_of", {READS_SIGNATURE, INHERITS}},
    {"explicit_item_bounds", {READS_SIGNATURE, INHERITS}},
    {"explicit_super_predicates_of", {READS_SIGNATURE, INHERITS}},
    {"explicit_implied_predicates_of", {READS_SIGNATURE, INHERITS}},
    {"super_predicates_of", {READS_SIGNATURE, INHERITS}},
    {"impl_trait_header", {READS_SIGNATURE, INHERITS}},
    {"impl_trait_ref", {READS_SIGNATURE, INHERITS}},
    {"const_param_default", {READS_SIGNATURE, INHERITS}},
    {"resolve_instance*", {SELECTS_IMPLS, INHERITS}},
    {"normalize_*", {SELECTS_IMPLS, DOES(TRAITS)}},
    {"type_op_*", {SELECTS_IMPLS, INHERITS}},
    {"predicates_of", {CONFIRMS_IMPL, INHERITS}},

    {"macro_expand_crate", {0, DOES(MACROS)}},
    {"resolve_crate", {0, DOES(NAMES)}},
    {"type_check_crate", {0, DOES(ITEMS)}},
    {"MIR_borrow_checking", {0, DOES(BORROWS)}},
    {"mir_promoted", {0, DOES(MIR)}},
    {"mir_drops_elaborated_and_const_checked", {0, DOES(MIR)}},
    {"optimized_mir", {0, DOES(MIR)}},
    {"eval_to_*", {0, DOES(CONSTANTS)}},
    {"early_lint_checks", {0, DOES(LINTS)}},
    {"lint_checking", {0, DOES(LINTS)}},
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
