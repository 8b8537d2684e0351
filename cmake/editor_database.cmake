# Writes a compile_commands.json with an entry for each source, which is what clangd needs. The real
# targets compile whole folders, with precompiled headers that only their own compiler can read.
# This target is never built.
if(CMAKE_EXPORT_COMPILE_COMMANDS)
    return()
endif()

find_package(Qt6 QUIET COMPONENTS Test)
file(GLOB_RECURSE sources app/*.cpp core/*.cpp ui/*.cpp tests/*.cpp)
list(FILTER sources EXCLUDE REGEX "/tests/data/")
add_library(editor_database OBJECT EXCLUDE_FROM_ALL ${sources})
set_target_properties(editor_database PROPERTIES EXPORT_COMPILE_COMMANDS ON UNITY_BUILD OFF)
target_link_libraries(editor_database PRIVATE
    retryscope_ui Qt6::Charts Qt6::Svg tree_sitter $<TARGET_NAME_IF_EXISTS:Qt6::Test>)
target_compile_definitions(editor_database PRIVATE
    RETRYSCOPE_VERSION="" SOURCE_DIR="" PROGRAM_DIR="" LUPDATE="")
