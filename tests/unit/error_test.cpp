#include "base/error.h"

#include <gtest/gtest.h>

#include <stdexcept>

namespace impostor {

TEST(Error, AnUnforeseenExceptionIsInternalAndNamesTheInnermostFile) {
  try {
    aboutFile("jobs.json", [] { aboutFile("tree.glb", [] { throw std::logic_error("unforeseen"); }); });
    FAIL();
  } catch (const Error& error) {
    EXPECT_EQ(error.diagnostic.code.name, "internal");
    EXPECT_EQ(error.diagnostic.code.exit, Exit::Internal);
    EXPECT_EQ(error.diagnostic.file, "tree.glb");
  }
}

}  // namespace impostor
