# Builds for macOS on Apple silicon with zig, which brings clang, a linker and the system's headers.
# tools/build_macos.sh puts zig on the PATH.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
find_program(ZIG zig REQUIRED)
get_filename_component(zig_folder ${ZIG} DIRECTORY)

# macOS has its own runtime library, so zig need not build one.
set(CMAKE_C_COMPILER ${ZIG} cc -target aarch64-macos -rtlib=none -fno-sanitize=undefined)

# Calling zig's clang directly takes half the time of `zig cc`, which is left to do the linking.
string(JOIN " " CMAKE_C_COMPILE_OBJECT
       "\"${ZIG}\" clang -target arm64-apple-macos13 -nostdinc"
       "-isystem \"${zig_folder}/lib/include\""
       "-isystem \"${zig_folder}/lib/libc/include/any-darwin-any\""
       "<DEFINES> <INCLUDES> <FLAGS> -o <OBJECT> -c <SOURCE>")

# zig crashes on linking a bundle, so the Python extension is linked as a dylib.
set(CMAKE_MODULE_LINKER_FLAGS_INIT -shared)

# zig is also the archiver. Nothing is installed, so no library's name has to be rewritten.
set(CMAKE_C_ARCHIVE_CREATE "zig ar qcs <TARGET> <OBJECTS>")
set(CMAKE_C_ARCHIVE_APPEND "zig ar qs <TARGET> <OBJECTS>")
set(CMAKE_C_ARCHIVE_FINISH "")
set(CMAKE_INSTALL_NAME_TOOL false)

set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
