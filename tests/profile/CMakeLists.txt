pr_test(names SOURCES names.c USES pr_device)
pr_python_test(stand_in stand_in.py)
pr_python_test(cpu cpu.py)

add_library(stand_in_perf MODULE stand_in_perf.c)
set_target_properties(stand_in_perf PROPERTIES C_VISIBILITY_PRESET default)
target_compile_options(stand_in_perf PRIVATE -U_FORTIFY_SOURCE)

# The CUDA module's own sources over the real CUPTI, which plans passes without a card.
if(TARGET perf_report_cuda AND EXISTS ${PR_CUPTI_INCLUDE}/cupti_range_profiler.h)
  set(module ${PROJECT_SOURCE_DIR}/src/device/gpu)
  pr_test(cupti USES pr_profile SOURCES cupti.c
    ${module}/counter_plan.c ${module}/cupti_client.c ${module}/cuda_library.c
    ${module}/profiler.c)
  target_include_directories(test_profile_cupti SYSTEM PRIVATE
    ${PR_CUDA_INCLUDE} ${PR_CUPTI_INCLUDE} ${PROJECT_BINARY_DIR}/for_cupti)
else()
  pr_register_test(profile.cupti sh -c "echo the headers of CUPTI 12.6 were not found && exit 77")
endif()
