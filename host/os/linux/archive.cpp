#include "os/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <array>
#include <boost/crc.hpp>
#include <clocale>
#include <memory>
#include <utility>

#include "core/base/errors.hpp"
#include "core/base/sizes.hpp"
#include "core/base/text.hpp"

namespace amazons::host {

namespace {

// libarchive gives names in the thread's locale, and none at all if they do not fit it.
class Utf8Locale {
 public:
  Utf8Locale() = default;
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() {
    ::uselocale(before_);
    if (utf8_ != nullptr) ::freelocale(utf8_);
  }

 private:
  locale_t utf8_ = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  locale_t before_ = ::uselocale(utf8_);
};

[[noreturn]] void fail_to_read(archive* reader) {
  throw_if_machine_fault({archive_errno(reader), std::generic_category()}, "an archive");
  const char* const cause = archive_error_string(reader);
  throw DamagedArchive(cause == nullptr ? "unreadable" : cause);
}

void read_member(archive* reader, const ByteSink& take) {
  std::array<char, 64 * kKiB> bytes{};
  while (const auto count = archive_read_data(reader, bytes.data(), bytes.size())) {
    if (count < 0) fail_to_read(reader);
    take({bytes.data(), static_cast<std::size_t>(count)});
  }
}

// libarchive reads through this too, since it would take a failing disk for a damaged archive.
class ArchiveBytes {
 public:
  explicit ArchiveBytes(const fs::path& file) : in_(open_file(file)), size_(fs::file_size(file)) {}

  std::uint64_t size() const { return size_; }

  std::string text(std::uint64_t at, std::uint64_t count) {
    if (at > size_) return {};
    std::string bytes(std::min(count, size_ - at), '\0');
    in_.seekg(static_cast<std::streamoff>(at)).read(bytes.data(), std::ssize(bytes));
    require_all_read();
    return bytes;
  }

  void require_all_read() const {
    if (!in_) throw std::system_error(std::make_error_code(std::errc::io_error), "an archive");
  }

  // For libarchive, which no exception may pass through.
  static la_ssize_t read_on(archive* /*reader*/, void* self, const void** block) noexcept try {
    auto& bytes = *static_cast<ArchiveBytes*>(self);
    bytes.block_ = bytes.text(bytes.place_, 64 * kKiB);
    bytes.place_ += bytes.block_.size();
    *block = bytes.block_.data();
    return std::ssize(bytes.block_);
  } catch (const std::system_error&) {
    return ARCHIVE_FATAL;
  }

  static la_int64_t seek(archive* /*reader*/, void* self, la_int64_t by, int whence) noexcept {
    auto& bytes = *static_cast<ArchiveBytes*>(self);
    const std::uint64_t from = whence == SEEK_END   ? bytes.size_
                               : whence == SEEK_CUR ? bytes.place_
                                                    : 0;
    const auto place = static_cast<la_int64_t>(from + static_cast<std::uint64_t>(by));
    if (place < 0) return ARCHIVE_FATAL;
    bytes.place_ = place;
    return place;
  }

  std::uint64_t number(std::uint64_t at, std::size_t count) {
    const std::string bytes = text(at, count);
    std::uint64_t value = 0;
    for (std::size_t i = bytes.size(); i-- > 0;)
      value = value << 8 | static_cast<unsigned char>(bytes[i]);
    return value;
  }

 private:
  std::ifstream in_;
  std::uint64_t size_;
  std::uint64_t place_ = 0;
  std::string block_;
};

using ArchiveReader = std::unique_ptr<archive, int (*)(archive*)>;

ArchiveReader open_reader(ArchiveBytes& bytes, std::initializer_list<int (*)(archive*)> supports) {
  ArchiveReader reader(archive_read_new(), archive_read_free);
  for (const auto support : supports) support(reader.get());
  ArchiveBytes::seek(nullptr, &bytes, 0, SEEK_SET);
  archive_read_set_seek_callback(reader.get(), ArchiveBytes::seek);
  if (archive_read_open(reader.get(), &bytes, nullptr, ArchiveBytes::read_on, nullptr) !=
      ARCHIVE_OK)
    fail_to_read(reader.get());
  return reader;
}

// `at` is in the list, and `member` where the link itself is stored.
bool is_damaged_link(ArchiveBytes& zip, std::uint64_t at, std::uint64_t member) {
  const bool is_plain_link =
      zip.number(at + 5, 1) == 3 && S_ISLNK(zip.number(at + 40, 2)) && zip.number(at + 10, 2) == 0;
  if (!is_plain_link) return false;
  const std::string target =
      zip.text(member + 30 + zip.number(member + 26, 2) + zip.number(member + 28, 2),
               zip.number(at + 20, 2));
  boost::crc_32_type sum;
  sum.process_bytes(target.data(), target.size());
  return zip.number(at + 20, 4) != UINT32_MAX && sum.checksum() != zip.number(at + 16, 4);
}

// The number of members in the list at a zip's end. If the zip is cut short, libarchive would take
// the list of a zip within it, and it checks neither the members' names nor their links.
std::uint64_t check_zip_list(ArchiveBytes& zip) {
  const std::uint64_t tail = zip.size() - std::min<std::uint64_t>(zip.size(), 66 * kKiB);
  const std::size_t found = zip.text(tail, zip.size()).rfind("PK\5\6");
  if (found == std::string::npos) throw DamagedArchive("its end is missing");
  const std::uint64_t end = tail + found;
  std::uint64_t count = zip.number(end + 10, 2);
  std::uint64_t at = zip.number(end + 16, 4);
  if (zip.text(end - 20, 4) == "PK\6\7") {  // Zip64 has these numbers in a second record.
    const std::uint64_t record = zip.number(end - 12, 8);
    if (zip.text(record, 4) != "PK\6\6") throw DamagedArchive("its end is missing");
    count = zip.number(record + 32, 8);
    at = zip.number(record + 48, 8);
  }
  if (count == 0 && !zip.text(0, 4).ends_with("\6")) throw DamagedArchive("its end is missing");
  for (std::uint64_t i = 0; i < count; ++i) {
    if (zip.text(at, 4) != "PK\1\2") throw DamagedArchive("its list of files is missing");
    const std::string name = zip.text(at + 46, zip.number(at + 28, 2));
    const std::uint64_t member = zip.number(at + 42, 4);
    if (member != UINT32_MAX && zip.text(member + 30, zip.number(member + 26, 2)) != name)
      throw DamagedArchive(fmt::format("{} is not where it is listed", ascii_only(name)));
    if (member != UINT32_MAX && is_damaged_link(zip, at, member))
      throw DamagedArchive(fmt::format("the checksum of {} is wrong", ascii_only(name)));
    at += 46 + name.size() + zip.number(at + 30, 2) + zip.number(at + 32, 2);
  }
  return count;
}

// A gzip file ends with the checksum and the size of its last part, which is nearly always all.
void check_gzip_sum(ArchiveBytes& bytes) {
  const auto reader =
      open_reader(bytes, {archive_read_support_filter_gzip, archive_read_support_format_raw});
  archive_entry* entry = nullptr;
  if (archive_read_next_header(reader.get(), &entry) != ARCHIVE_OK) fail_to_read(reader.get());
  boost::crc_32_type sum;
  std::uint64_t left = bytes.number(bytes.size() - 4, 4);
  std::array<char, 64 * kKiB> block{};
  while (const auto count = archive_read_data(reader.get(), block.data(), block.size())) {
    if (count < 0) fail_to_read(reader.get());
    if (std::cmp_greater(count, left)) return;
    left -= count;
    sum.process_bytes(block.data(), count);
  }
  if (left > 0 || sum.checksum() != bytes.number(bytes.size() - 8, 4))
    throw DamagedArchive("its checksum is wrong");
}

ArchiveMember member_of(archive_entry* entry) {
  using enum ArchiveMember::Kind;
  const char* const path = archive_entry_pathname(entry);
  if (path == nullptr) throw DamagedArchive("a name in it cannot be read");
  ArchiveMember member{.path = path,
                       .kind = other,
                       .size = static_cast<std::uintmax_t>(archive_entry_size(entry)),
                       .is_executable = (archive_entry_perm(entry) & S_IXUSR) != 0};
  if (archive_entry_filetype(entry) == AE_IFREG) member.kind = file;
  if (archive_entry_filetype(entry) == AE_IFDIR) member.kind = folder;
  if (const char* const target = archive_entry_hardlink(entry)) member.target = target;
  if (const char* const target = archive_entry_symlink(entry)) {
    member.target = fs::path(member.path).parent_path() / target;
  }
  if (!member.target.empty()) member.kind = link;
  return member;
}

void visit_members(ArchiveBytes& bytes, const std::function<void(const ArchiveMember&)>& visit) {
  // By its start, since any archive may end with a zip.
  const bool is_zip = bytes.text(0, 4) == "PK\3\4" || bytes.text(0, 4) == "PK\5\6" ||
                      bytes.text(0, 4) == "PK\7\10" || bytes.text(0, 6) == "PK00PK";
  const std::uint64_t listed = is_zip ? check_zip_list(bytes) : 0;
  if (is_zip && listed == 0) return;
  // Not every filter, since some of them would start other programs.
  const ArchiveReader owner =
      is_zip
          ? open_reader(bytes, {archive_read_support_format_zip_seekable})
          : open_reader(bytes, {archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                                archive_read_support_filter_xz, archive_read_support_format_tar,
                                archive_read_support_format_7zip, archive_read_support_format_rar,
                                archive_read_support_format_rar5});
  struct archive* const reader = owner.get();

  archive_entry* entry = nullptr;
  std::uint64_t count = 0;
  for (int status = 0; (status = archive_read_next_header(reader, &entry)) != ARCHIVE_EOF;
       ++count) {
    if (status < ARCHIVE_WARN || status == ARCHIVE_RETRY) fail_to_read(reader);
    ArchiveMember member = member_of(entry);
    if (is_zip) member.encoding = "cp437";
    if (is_zip && member.kind == ArchiveMember::Kind::other)
      member.kind = ArchiveMember::Kind::file;
    member.read = [reader](const ByteSink& take) { read_member(reader, take); };
    visit(member);
  }
  if (count < listed) throw DamagedArchive("it has fewer files than it lists");
  if (archive_filter_code(reader, 0) == ARCHIVE_FILTER_GZIP) check_gzip_sum(bytes);
}

}  // namespace

void for_each_member(const fs::path& archive,
                     const std::function<void(const ArchiveMember&)>& visit) {
  const Utf8Locale locale;
  ArchiveBytes bytes(archive);
  try {
    visit_members(bytes, visit);
  } catch (const DamagedArchive&) {
    bytes.require_all_read();
    throw;
  }
  bytes.require_all_read();
}

std::string zip_of(const std::map<std::string, std::string_view>& files) {
  std::string bytes;
  const std::unique_ptr<archive, decltype(&::archive_write_free)> zip(::archive_write_new(),
                                                                      ::archive_write_free);
  const auto add = [](archive*, void* to, const void* block, std::size_t size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(block), size);
    return static_cast<la_ssize_t>(size);
  };
  ::archive_write_set_format_zip(zip.get());
  ::archive_write_set_bytes_per_block(zip.get(), 0);
  ::archive_write_open(zip.get(), &bytes, nullptr, add, nullptr);
  for (const auto& [path, content] : files) {
    const std::unique_ptr<archive_entry, decltype(&::archive_entry_free)> entry(
        ::archive_entry_new(), ::archive_entry_free);
    ::archive_entry_set_pathname(entry.get(), path.c_str());
    ::archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
    ::archive_entry_set_size(entry.get(), std::ssize(content));
    ::archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
    ::archive_write_header(zip.get(), entry.get());
    ::archive_write_data(zip.get(), content.data(), content.size());
  }
  if (::archive_write_close(zip.get()) != ARCHIVE_OK)
    throw std::runtime_error("cannot make a zip archive.");
  return bytes;
}

}  // namespace amazons::host
