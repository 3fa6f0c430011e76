pr_python_test(verdicts verdicts.py)
pr_python_test(quickstart quickstart.py ${CMAKE_COMMAND})
