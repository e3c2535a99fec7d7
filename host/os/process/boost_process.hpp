// The parts of Boost.Process v1 that start a program. They moved in Boost 1.86.
#pragma once

#include <boost/version.hpp>
#include <utility>  // Boost uses it, and does not include it.

#ifdef _WIN32
// Boost 1.74 needs both, and MinGW has no such macro.
#define __kernel_entry
#include <boost/winapi/handle_info.hpp>
#endif

#if BOOST_VERSION >= 108600
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/cmd.hpp>
#include <boost/process/v1/error.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/cmd.hpp>
#include <boost/process/error.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
namespace bp = boost::process;
#endif
