set(here "${CMAKE_CURRENT_SOURCE_DIR}")

add_test(NAME web.install COMMAND "${here}/install")
set_tests_properties(web.install PROPERTIES FIXTURES_SETUP web_packages)

foreach(topic analysis bots clocks game_files guests guests_api history league live moving looks
              phones players rating report restart review server setup side_lines study)
  add_test(NAME web.${topic} COMMAND node --test "${here}/${topic}.test.js")
  set_tests_properties(web.${topic} PROPERTIES
    FIXTURES_REQUIRED web_packages
    ENVIRONMENT "AMAZONS_HOST=$<TARGET_FILE:amazons-host>"
    LABELS web
    TIMEOUT 300)
endforeach()
