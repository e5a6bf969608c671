#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <sstream>
#include <utility>

namespace hail::test {

/// Checks a RapidCheck property from a fixed seed, so that a failure repeats, and reports it to GoogleTest.
template <class Property>
void check_property(Property&& property, int cases = 100) {
    rc::detail::TestParams params;
    params.seed = 60;
    params.maxSuccess = cases;
    const auto result = rc::detail::checkTestable(std::forward<Property>(property), rc::detail::TestMetadata{}, params);
    if (!result.template is<rc::detail::SuccessResult>()) {
        std::ostringstream report;
        rc::detail::printResultMessage(result, report);
        ADD_FAILURE() << report.str();
    }
}

}  // namespace hail::test
