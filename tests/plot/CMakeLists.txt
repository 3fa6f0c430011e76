pkg_check_modules(PICTURES REQUIRED IMPORTED_TARGET cairo)
pkg_check_modules(INFLATE REQUIRED IMPORTED_TARGET libdeflate)

add_library(pr_test_cases STATIC cases.c)
target_include_directories(pr_test_cases PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(pr_test_cases PUBLIC pr_results)

pr_test(axes SOURCES axes.c USES pr_plot pr_test_cases)
pr_test(deflate SOURCES deflate.c USES pr_plot PkgConfig::INFLATE)
pr_test(imported SOURCES imported.c USES pr_plot pr_test_cases)
pr_test(layout SOURCES layout.c USES pr_plot pr_test_cases PkgConfig::PICTURES)
pr_test(many_x SOURCES many_x.c USES pr_plot pr_test_cases)
