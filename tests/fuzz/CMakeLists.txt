option(PR_FUZZ "Link the fuzz targets with libFuzzer; scripts/fuzz sets this" OFF)

# pr_fuzz_target(NAME GLOB...): the globs and seeds/NAME hold its seeds. Past findings are among
# them, and the test replays them all.
function(pr_fuzz_target name)
  file(GLOB seeds CONFIGURE_DEPENDS seeds/${name}/* ${ARGN})
  add_executable(fuzz_${name} ${name}.c)
  target_link_libraries(fuzz_${name} PRIVATE pr_fuzz_support)
  if(PR_FUZZ)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    file(COPY ${seeds} DESTINATION corpus/${name})
  else()
    target_link_libraries(fuzz_${name} PRIVATE pr_fuzz_replay)
    pr_register_test(fuzz.${name} fuzz_${name} ${seeds})
  endif()
endfunction()

add_library(pr_fuzz_support STATIC folder.c results.c)
target_include_directories(pr_fuzz_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(pr_fuzz_support PUBLIC pr_diff_report pr_cluster pr_starter)
add_library(pr_fuzz_replay OBJECT replay.c)
target_link_libraries(pr_fuzz_replay PUBLIC pr_fuzz_support)

pr_fuzz_target(description ${PROJECT_SOURCE_DIR}/examples/*.yaml)
pr_fuzz_target(expression)
pr_fuzz_target(template ${PROJECT_SOURCE_DIR}/templates/*.html)
pr_fuzz_target(csv ${PROJECT_SOURCE_DIR}/tests/import/fixtures/*.csv)
pr_fuzz_target(import ${PROJECT_SOURCE_DIR}/tests/import/fixtures/*.json)
pr_fuzz_target(text ${PROJECT_SOURCE_DIR}/tests/import/fixtures/*.txt
               ${PROJECT_SOURCE_DIR}/tests/import/fixtures/*.md)
pr_fuzz_target(journal)
pr_fuzz_target(source ${PROJECT_SOURCE_DIR}/examples/*.cu ${PROJECT_SOURCE_DIR}/examples/python/*.py)
pr_fuzz_target(npy)
