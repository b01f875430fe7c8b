# static/assay, the command with every library inside, from the objects of the ordinary one.
get_target_property(host_libraries assay_host LINK_LIBRARIES)
list(FILTER host_libraries INCLUDE REGEX "\\.(so|a)$")
list(TRANSFORM host_libraries REPLACE "\\.so$" .a)

# Naming the archives as files keeps out the shared libraries that their targets would bring.
add_executable(assay_alone EXCLUDE_FROM_ALL apps/cli/main.c)
target_include_directories(assay_alone PRIVATE $<TARGET_PROPERTY:assay,INCLUDE_DIRECTORIES>)
target_compile_definitions(assay_alone PRIVATE $<TARGET_PROPERTY:assay,COMPILE_DEFINITIONS>)
add_dependencies(assay_alone assay_cli)
set(own_archives $<TARGET_FILE:assay_cli> $<TARGET_FILE:assay_host> $<TARGET_FILE:assay_core>)
target_link_libraries(assay_alone PRIVATE ${own_archives} ${host_libraries} Threads::Threads)
target_link_options(assay_alone PRIVATE -static -s)
set_target_properties(assay_alone PROPERTIES OUTPUT_NAME assay RUNTIME_OUTPUT_DIRECTORY static)
