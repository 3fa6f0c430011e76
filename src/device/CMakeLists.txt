pr_part(device USES pr_base ${CMAKE_DL_LIBS})
target_compile_definitions(pr_device PRIVATE PR_BIN_TO_LIB="${PR_BIN_TO_LIB}")
pr_embed(pr_device pr_element_source element.h)
pr_embed(pr_device pr_helpers_source helpers.cu)

add_subdirectory(gpu)
set_source_files_properties(cuda_places.c PROPERTIES
  COMPILE_DEFINITIONS PR_BUILT_WITH_TOOLKIT="${built_with_toolkit}")
