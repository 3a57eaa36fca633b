# A user's project, which takes dotxsi from an installation, a git URL or a folder.
cmake_minimum_required(VERSION 3.21)
project(client C)
enable_testing()

if(DOTXSI_URL)
    include(FetchContent)
    FetchContent_Declare(dotxsi GIT_REPOSITORY ${DOTXSI_URL} GIT_TAG main)
    FetchContent_MakeAvailable(dotxsi)
elseif(DOTXSI_FOLDER)
    add_subdirectory(${DOTXSI_FOLDER} dotxsi)
else()
    find_package(dotxsi 0.1 REQUIRED)
    add_executable(shared_client client.c)
    target_link_libraries(shared_client PRIVATE dotxsi::shared)
endif()

add_executable(client client.c)
target_link_libraries(client PRIVATE dotxsi::dotxsi)
