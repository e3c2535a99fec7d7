#include "os/process/windows/job.hpp"

#include <psapi.h>

#include <array>

#include "os/files.hpp"

// In ntdll since Windows XP, and in no header. The documented calls stop one thread at a time.
extern "C" LONG NTAPI NtSuspendProcess(HANDLE process);
extern "C" LONG NTAPI NtResumeProcess(HANDLE process);

namespace amazons::host {

Job::Job() : job_(checked(::CreateJobObjectW(nullptr, nullptr), "cannot make a job for a player")) {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  DWORD& flags = limits.BasicLimitInformation.LimitFlags;
  flags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  if (!::SetInformationJobObject(job_.get(), JobObjectExtendedLimitInformation, &limits,
                                 sizeof limits)) {
    throw_system_error("cannot limit a player's job");
  }
}

bool Job::adopt(HANDLE process) const { return ::AssignProcessToJobObject(job_.get(), process); }

void Job::pause() {
  if (!paused_.empty()) return;
  paused_ = members();
  for (const Descriptor& process : paused_) ::NtSuspendProcess(process.get());
}

void Job::resume() {
  for (const Descriptor& process : paused_) ::NtResumeProcess(process.get());
  paused_.clear();
}

void Job::kill() {
  constexpr DWORD kPatienceMs = 2000;
  const std::vector<Descriptor> doomed = members();
  ::TerminateJobObject(job_.get(), 1);
  for (const Descriptor& process : doomed) ::WaitForSingleObject(process.get(), kPatienceMs);
  paused_.clear();
}

Duration Job::cpu_time() const {
  JOBOBJECT_BASIC_ACCOUNTING_INFORMATION used{};
  ::QueryInformationJobObject(job_.get(), JobObjectBasicAccountingInformation, &used, sizeof used,
                              nullptr);
  return SystemTicks(used.TotalUserTime.QuadPart + used.TotalKernelTime.QuadPart);
}

std::int64_t Job::memory_mb() const {
  std::size_t bytes = 0;
  for (const Descriptor& process : members()) {
    PROCESS_MEMORY_COUNTERS used{};
    ::K32GetProcessMemoryInfo(process.get(), &used, sizeof used);
    // The first counts shared libraries, and the second memory that has never been touched.
    bytes += std::min(used.WorkingSetSize, used.PagefileUsage);
  }
  return static_cast<std::int64_t>(bytes / kMiB);
}

std::vector<Descriptor> Job::members() const {
  struct {
    DWORD assigned;
    DWORD listed;
    std::array<ULONG_PTR, 1024> ids;
  } list{};  // JOBOBJECT_BASIC_PROCESS_ID_LIST, with room.
  ::QueryInformationJobObject(job_.get(), JobObjectBasicProcessIdList, &list, sizeof list, nullptr);
  std::vector<Descriptor> processes;
  for (DWORD i = 0; i < list.listed; ++i) {
    Descriptor process(::OpenProcess(
        SYNCHRONIZE | PROCESS_SUSPEND_RESUME | PROCESS_QUERY_INFORMATION, FALSE, list.ids[i]));
    // Its id may have passed to a stranger meanwhile.
    if (BOOL ours = FALSE; process && ::IsProcessInJob(process.get(), job_.get(), &ours) && ours) {
      processes.push_back(std::move(process));
    }
  }
  return processes;
}

}  // namespace amazons::host
