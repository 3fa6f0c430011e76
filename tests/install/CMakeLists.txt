# packages.py, which builds afresh several times, is run by hand.
if(PR_SANITIZE)
  pr_register_test(install.tree sh -c "echo a sanitized build is not installed && exit 77")
else()
  pr_python_test(tree tree.py ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})
endif()
pr_python_test(from_wheel from_wheel.py)
pr_python_test(wheel_faults wheel_faults.py)
