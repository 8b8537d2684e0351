find_package(Qt6 REQUIRED COMPONENTS Test)
set(CMAKE_UNITY_BUILD OFF)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp support/*.h)
add_library(test_support STATIC ${support})
target_link_libraries(test_support PUBLIC retryscope_core Qt6::Test)
target_compile_definitions(test_support PUBLIC
    SOURCE_DIR="${PROJECT_SOURCE_DIR}" PROGRAM_DIR="$<TARGET_FILE_DIR:retryscope>")
target_precompile_headers(test_support PRIVATE <QTest> <QJsonArray> <QJsonObject>)

file(GLOB support CONFIGURE_DEPENDS support/ui/*.cpp support/ui/*.h)
add_library(ui_test_support STATIC ${support})
target_link_libraries(ui_test_support PUBLIC test_support retryscope_ui)
target_precompile_headers(ui_test_support PRIVATE <QTest> <QtWidgets>)

# The offscreen platform's own screen is smaller than the window.
configure_file(data/screen.json screen.json COPYONLY)

# Each FOLDER/**/NAME_test.cpp is one Qt Test program, called NAME_test.
function(add_tests folder support)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    foreach(file IN LISTS files)
        cmake_path(GET file STEM name)
        add_executable(${name} ${file})
        set_target_properties(${name} PROPERTIES AUTOMOC ON)
        target_link_libraries(${name} PRIVATE ${support})
        target_precompile_headers(${name} REUSE_FROM ${support})
        add_test(NAME ${name} COMMAND ${name})
        # Under the sanitizers, a busy machine can pass Qt Test's five minutes for one function.
        set_tests_properties(${name} PROPERTIES ENVIRONMENT
            "QT_QPA_PLATFORM=offscreen:configfile=screen.json;LC_ALL=C.UTF-8;QTEST_FUNCTION_TIMEOUT=900000")
    endforeach()
endfunction()

add_tests(core test_support)
add_tests(ui ui_test_support)
add_tests(app test_support)
target_compile_definitions(translation_test PRIVATE LUPDATE="$<TARGET_FILE:Qt6::lupdate>")

add_executable(engine_bench bench/engine_bench.cpp)
target_link_libraries(engine_bench PRIVATE test_support)
add_executable(drag_bench bench/drag_bench.cpp)
target_link_libraries(drag_bench PRIVATE ui_test_support Qt6::Charts)
add_executable(window_bench bench/window_bench.cpp)
target_link_libraries(window_bench PRIVATE ui_test_support)
add_subdirectory(fuzz)
