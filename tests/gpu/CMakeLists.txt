# These need a card, and are skipped without one. scripts/gpu-tests runs them alone.
pr_python_test(cuda on_card.py cuda)
pr_python_test(hip on_card.py hip)
pr_python_test(host_share host_share.py)
pr_python_test(ranks ../python/with_gloo.py cuda)
pr_python_test(gallery gallery.py run)
pr_python_test(arguments arguments.py cuda)
pr_python_test(arguments_hip arguments.py hip)
pr_python_test(memory memory.py)
pr_python_test(persisting persisting.py)
pr_python_test(profilers profilers.py)
pr_python_test(profiles profiles.py)
pr_python_test(with_nvcc with_nvcc.py)
pr_python_test(python_workloads python_workloads.py)
pr_python_test(compare compare.py)
pr_python_test(from_wheel from_wheel.py)
set_tests_properties(gpu.compare gpu.cuda gpu.hip gpu.gallery gpu.host_share gpu.ranks gpu.memory gpu.persisting gpu.profilers
  gpu.arguments gpu.arguments_hip gpu.python_workloads gpu.profiles
  gpu.from_wheel gpu.with_nvcc PROPERTIES RESOURCE_LOCK gpu TIMEOUT 900)
