# Only pip builds this, so the rest of the project needs no headers of Python.
cmake_minimum_required(VERSION 3.21)
project(AmazonsPython LANGUAGES CXX)

set(PYBIND11_FINDPYTHON ON)
find_package(pybind11 CONFIG REQUIRED)

pybind11_add_module(_core bindings/module.cpp)
target_compile_features(_core PRIVATE cxx_std_20)
# This is a link to the SDK's headers, which a source archive holds a copy of.
target_include_directories(_core PRIVATE include)
install(TARGETS _core DESTINATION amazons)
