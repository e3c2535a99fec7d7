find_package(Python3 3.11 REQUIRED)

function(end_to_end_test topic)
  add_test(NAME end_to_end.${topic} COMMAND Python3::Interpreter -B ${ARGN}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(end_to_end.${topic} PROPERTIES
    ENVIRONMENT "AMAZONS_HOST=$<TARGET_FILE:amazons-host>"
    LABELS end_to_end
    SKIP_RETURN_CODE 77
    TIMEOUT 600)
endfunction()

foreach(topic arenas export arguments authors bad_bots blame botzone command_line convert crowd engine evidence fairy_dialect faults
              file_bots grade hand_ins installed manual match otrera plugins released resume sandbox setup sprt
              store terms tournament debugging revisions strength weak_spots safety versions
              archives gradebook owners sources league otrera_options proofs)
  end_to_end_test(${topic} -m unittest --verbose test_${topic})
endforeach()
end_to_end_test(slurm slurm_cluster.py)
