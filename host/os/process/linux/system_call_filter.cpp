#include "os/process/linux/system_call_filter.hpp"

#include <sched.h>
#include <seccomp.h>
#include <sys/mman.h>

#include <memory>

#include "core/base/text.hpp"
#include "os/files.hpp"
#include "os/linux/descriptor.hpp"

namespace amazons::host {

namespace {

constexpr std::string_view kForbiddenCalls =
    "unshare setns mount umount umount2 pivot_root chroot "
    "ptrace process_vm_readv process_vm_writev pidfd_getfd kcmp "
    "bpf perf_event_open userfaultfd keyctl add_key request_key syslog open_by_handle_at "
    "init_module finit_module delete_module kexec_load kexec_file_load reboot swapon swapoff "
    "acct quotactl iopl ioperm modify_ldt";

// These pass for missing, so that libraries turn to older calls, which the filter can see into.
constexpr std::string_view kMissingCalls =
    "clone3 io_uring_setup io_uring_enter io_uring_register "
    "fsopen fsconfig fsmount fspick open_tree move_mount mount_setattr";

void check_filter(int result) {
  if (result >= 0) return;
  throw std::system_error(-result, std::generic_category(), "cannot make the system-call filter");
}

void refuse_calls(scmp_filter_ctx filter, std::string_view names, int error) {
  while (!names.empty()) {
    const int call = seccomp_syscall_resolve_name(std::string(take_word(names)).c_str());
    check_filter(seccomp_rule_add(filter, SCMP_ACT_ERRNO(error), call, 0));
  }
}

std::string make_filter() {
  const std::unique_ptr<void, void (*)(void*)> owner(seccomp_init(SCMP_ACT_ALLOW), seccomp_release);
  scmp_filter_ctx filter = owner.get();
  // An old bot may be a 32-bit program.
  if (seccomp_arch_native() == SCMP_ARCH_X86_64)
    check_filter(seccomp_arch_add(filter, SCMP_ARCH_X86));
  refuse_calls(filter, kForbiddenCalls, EPERM);
  refuse_calls(filter, kMissingCalls, ENOSYS);
  const scmp_arg_cmp new_user{0, SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER};
  check_filter(
      seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(clone), 1, &new_user));

  const Descriptor file(checked(::memfd_create("filter", MFD_CLOEXEC), "cannot set up a sandbox"));
  check_filter(seccomp_export_bpf(filter, file.get()));
  return read_file("/proc/self/fd/" + std::to_string(file.get()), kMiB);
}

}  // namespace

const std::string& system_call_filter() {
  static const std::string filter = make_filter();
  return filter;
}

}  // namespace amazons::host
