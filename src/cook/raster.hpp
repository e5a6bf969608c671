#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace hail {

/// A rectangle of values, in rows from north to south.
template <class T>
class Raster {
public:
    Raster() = default;
    Raster(int columns, int rows)
        : columns_{columns}, rows_{rows}, values_(static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows)) {}

    /// Fills it with `value_at(column, row)`.
    template <class Function>
    Raster(int columns, int rows, Function value_at) : Raster{columns, rows} {
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) {
                at(column, row) = value_at(column, row);
            }
        }
    }

    [[nodiscard]] int columns() const { return columns_; }
    [[nodiscard]] int rows() const { return rows_; }
    [[nodiscard]] std::span<const T> values() const { return values_; }

    [[nodiscard]] T& at(int column, int row) { return values_[index_of(column, row)]; }
    [[nodiscard]] const T& at(int column, int row) const { return values_[index_of(column, row)]; }

    /// The edges go on for ever.
    [[nodiscard]] const T& clamped(int column, int row) const {
        return at(std::clamp(column, 0, columns_ - 1), std::clamp(row, 0, rows_ - 1));
    }

private:
    [[nodiscard]] std::size_t index_of(int column, int row) const {
        return static_cast<std::size_t>(row) * static_cast<std::size_t>(columns_) + static_cast<std::size_t>(column);
    }

    int columns_ = 0;
    int rows_ = 0;
    std::vector<T> values_;
};

/// Each value becomes a weighted mean of the nine around it.
[[nodiscard]] inline Raster<float> blurred(const Raster<float>& source) {
    return {source.columns(), source.rows(), [&](int column, int row) {
                const auto along = [&](int y) {
                    return source.clamped(column - 1, y) + 2 * source.clamped(column, y) +
                           source.clamped(column + 1, y);
                };
                return (along(row - 1) + 2 * along(row) + along(row + 1)) / 16;
            }};
}

}  // namespace hail
