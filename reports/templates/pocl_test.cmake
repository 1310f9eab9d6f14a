add_executable("{{name}}" "{{name}}.c")
target_link_libraries("{{name}}" ${POCLU_LINK_OPTIONS})
add_symlink_to_built_opencl_dynlib("{{name}}")
add_test_pocl(NAME "regression/{{name}}" COMMAND "{{name}}")
{{#can_hang}}
set_tests_properties("regression/{{name}}_loopvec" "regression/{{name}}_cbs"
  PROPERTIES TIMEOUT 60)
{{/can_hang}}
