# What `cmake --install` and CPack deliver. Every part finds the others by a relative path, so an
# installed tree can be moved.
include(CMakePackageConfigHelpers)
set(private ${CMAKE_INSTALL_LIBDIR}/perf_report)
set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})

add_executable(pr_schema cmake/schema.c)
target_link_libraries(pr_schema PRIVATE pr_spec)
set_target_properties(pr_schema PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${generated})
add_custom_command(OUTPUT ${generated}/perf_report.schema.json
  COMMAND pr_schema ${generated}/perf_report.schema.json DEPENDS pr_schema VERBATIM)
add_custom_command(OUTPUT ${generated}/perf_report.1
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:perf_report> -DVERSION=${PROJECT_VERSION}
          -DOUTPUT=${generated}/perf_report.1 -P ${PROJECT_SOURCE_DIR}/cmake/Manual.cmake
  DEPENDS perf_report cmake/Manual.cmake cmake/perf_report.1.in VERBATIM)
add_custom_target(perf_report_manual ALL
  DEPENDS ${generated}/perf_report.schema.json ${generated}/perf_report.1)

file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH include_folder ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/perf_report.pc.in ${generated}/perf_report.pc @ONLY)
write_basic_package_version_file(${generated}/perf_reportConfigVersion.cmake
  COMPATIBILITY SameMajorVersion)

# The tarball's libraries go in `carried`. An RPATH, unlike a RUNPATH, also serves what they need.
set_target_properties(perf_report PROPERTIES
  INSTALL_RPATH $ORIGIN/${PR_BIN_TO_LIB}/perf_report/carried)
set_target_properties(perf_report_library PROPERTIES INSTALL_RPATH $ORIGIN/perf_report/carried)
# Otherwise CMake pads the build's path with empty entries, each of which means the current folder.
set_target_properties(perf_report perf_report_library PROPERTIES BUILD_WITH_INSTALL_RPATH ON)
target_link_options(perf_report PRIVATE LINKER:--disable-new-dtags)
target_link_options(perf_report_library PRIVATE LINKER:--disable-new-dtags)

# For src/api/fonts.c.
pkg_check_modules(FONTCONFIG REQUIRED IMPORTED_TARGET fontconfig)
foreach(target perf_report perf_report_library)
  target_link_libraries(${target} PRIVATE PkgConfig::FONTCONFIG)
  target_link_options(${target} PRIVATE LINKER:--wrap=pango_cairo_font_map_new)
endforeach()

install(TARGETS perf_report)
install(TARGETS perf_report_resident DESTINATION ${private})
install(TARGETS perf_report_library EXPORT perf_report)
foreach(target perf_report perf_report_library perf_report_cuda perf_report_hip)
  if(TARGET ${target})
    set_target_properties(${target} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    if(target MATCHES "cuda|hip")
      install(TARGETS ${target} DESTINATION ${private})
    endif()
  endif()
endforeach()
install(DIRECTORY src/include/ TYPE INCLUDE)
install(DIRECTORY src/python DESTINATION ${private} PATTERN __pycache__ EXCLUDE)
install(EXPORT perf_report NAMESPACE perf_report:: FILE perf_reportConfig.cmake
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/perf_report)
install(FILES ${generated}/perf_reportConfigVersion.cmake
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/perf_report)
install(FILES ${generated}/perf_report.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES ${generated}/perf_report.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${generated}/perf_report.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/perf_report)
install(FILES cmake/perf_report.bash RENAME perf_report
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(DIRECTORY examples templates DESTINATION ${CMAKE_INSTALL_DATADIR}/perf_report
  PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs/ TYPE DOC)
install(FILES LICENSE TYPE DOC)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Trustworthy performance charts for GPU and CPU code")
set(CPACK_PACKAGE_DESCRIPTION "Times kernels, functions and programs over a sweep, and writes PNG,
CSV, JSON and HTML. It has a C library, and runs scripts written for Triton.")
set(CPACK_PACKAGE_CONTACT "The perf_report authors" CACHE STRING "The .deb's maintainer")
set(CPACK_PACKAGE_FILE_NAME perf_report-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_PACKAGE_NAME perf-report)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-dejavu-core | fonts-noto-core, gcc, python3")
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/Stage.cmake)
set(CPACK_PR_BINDIR ${CMAKE_INSTALL_BINDIR})
set(CPACK_PR_LIBDIR ${CMAKE_INSTALL_LIBDIR})
include(CPack)
