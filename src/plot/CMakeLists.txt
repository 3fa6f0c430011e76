pkg_check_modules(DRAWING REQUIRED IMPORTED_TARGET pangocairo cairo-pdf libdeflate)
pr_part(plot USES pr_results pr_roles)
target_link_libraries(pr_plot PRIVATE PkgConfig::DRAWING)
