// Sorts a class's files by student, and takes each student's into the store as one entry. What is
// wrong with them is in that entry, and is not thrown.
#pragma once

#include "bots/spec/own_files.hpp"
#include "core/tournament/plan.hpp"
#include "runner/hand_ins/class_folder.hpp"

namespace amazons::host {

struct TakenClass {
  std::vector<Entry> entries = {};
  // The IDs under which the plan has filed some of those students, to their right ones.
  std::map<std::string, std::string> misfiled = {};
};

// `defaults` is the text of a defaults.toml. The plan gives the encoding, what is no entry, and the
// students so far. Throws InputError if there is no entry at all.
TakenClass take_class(const ClassFolder& folder, const Plan& plan, const std::string& defaults,
                      const NoteListener& on_note);

Entry take_hand_in(const fs::path& path, const Plan& plan, const std::string& defaults,
                   const NoteListener& on_note, const Room& room = kRoomForHandIn);

// The entry of a stored bot, as that student's.
Entry as_hand_in(BotSource bot, HandIn hand_in);

// Whether that is what a student had handed in when the run noted that digest.
bool has_digest(const Entry& hand_in, const std::string& digest);

// Where the run has a copy that can be read and edited, from the run's folder.
fs::path folder_of(const HandIn& hand_in);

// Makes those copies, and one of each other version beside them. Edits stay where they are, unless
// the plan has just been revised to give that entry a new version.
void show_hand_ins(const Plan& plan, const fs::path& run_folder, bool is_revised);

}  // namespace amazons::host
