pr_python_test(help help.py ${PROJECT_BINARY_DIR}/generated)
# These two spend their time measuring, on paths that the sanitizers see in other tests.
if(NOT PR_SANITIZE)
  pr_python_test(tutorial tutorial.py)
  pr_python_test(descriptions descriptions.py)
endif()
pr_python_test(links links.py)
