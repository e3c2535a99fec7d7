add_test(NAME python COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run" --verbose)
set_tests_properties(python PROPERTIES
  ENVIRONMENT "AMAZONS_HOST=$<TARGET_FILE:amazons-host>"
  LABELS python
  SKIP_RETURN_CODE 77
  TIMEOUT 900)
