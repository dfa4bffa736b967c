#include "report/matrix.h"

#include <clgltst/format.h>
#include <stdio.h>
#include <string.h>

enum {
    CELL_SIZE = 32
};

/* The last row and the last column hold the cases without a format or a target. */
struct matrix {
    const struct format *formats;
    const struct target *targets;
    size_t rows, columns;
    struct totals *cells;
    int *widths; /* zero for a column without cases */
    int name_width;
};

static size_t row_of(const struct matrix *matrix, const struct result *result)
{
    const struct format *format = result->format ? format_named(result->format) : NULL;

    return format ? (size_t)(format - matrix->formats) : matrix->rows - 1;
}

/* A cube's six faces share the column of the first. */
static size_t column_of(const struct matrix *matrix, const struct result *result)
{
    const struct target *target = result->target ? target_named(result->target) : NULL;
    size_t column = 0;

    while (column < matrix->columns - 1 && (!target || matrix->targets[column].bit != target->bit))
        column++;
    return column;
}

static const char *row_name(const struct matrix *matrix, size_t row)
{
    return row < matrix->rows - 1 ? matrix->formats[row].name : "(none)";
}

static const char *column_name(const struct matrix *matrix, size_t column)
{
    if (column == matrix->columns - 1)
        return "(none)";
    return matrix->targets[column].bit == TARGET_CUBE ? "cube" : matrix->targets[column].name;
}

/* The worst news of the cell. Empty if it has no case. */
static int describe(const struct totals *cell, char text[CELL_SIZE])
{
    if (cell->failed)
        return g_snprintf(text, CELL_SIZE, "FAIL:%u", cell->failed);
    if (cell->not_run)
        return g_snprintf(text, CELL_SIZE, "unrun");
    if (cell->excused)
        return g_snprintf(text, CELL_SIZE, "known");
    if (cell->passed)
        return g_snprintf(text, CELL_SIZE, cell->warned ? "warn" : "ok");
    return g_snprintf(text, CELL_SIZE, "%s", cell->skipped ? "skip" : "");
}

static void measure(struct matrix *matrix)
{
    char text[CELL_SIZE];

    for (size_t i = 0; i < matrix->rows * matrix->columns; i++) {
        size_t row = i / matrix->columns, column = i % matrix->columns;
        int width = describe(&matrix->cells[i], text);

        if (width == 0)
            continue;
        width = MAX(width, (int)strlen(column_name(matrix, column)));
        matrix->widths[column] = MAX(matrix->widths[column], width);
        matrix->name_width = MAX(matrix->name_width, (int)strlen(row_name(matrix, row)));
    }
}

/* Row number `rows` is the heading. */
static void print_row(const struct matrix *matrix, size_t row)
{
    g_autoptr(GString) line = g_string_new(NULL);
    bool heading = row == matrix->rows, any = heading;

    g_string_printf(line, "%-*s", matrix->name_width, heading ? "" : row_name(matrix, row));
    for (size_t column = 0; column < matrix->columns; column++) {
        char text[CELL_SIZE] = "";

        if (!matrix->widths[column])
            continue;
        if (!heading)
            any |= describe(&matrix->cells[row * matrix->columns + column], text) > 0;
        g_string_append_printf(line, "  %-*s", matrix->widths[column],
                               heading ? column_name(matrix, column)
                               : *text ? text
                                       : ".");
    }
    if (any)
        puts(g_strchomp(line->str));
}

void matrix_print_formats(const struct results *results)
{
    struct matrix matrix = {0};
    bool any = false;

    matrix.formats = format_table(&matrix.rows);
    matrix.targets = target_table(&matrix.columns);
    matrix.cells = g_new0(struct totals, (matrix.rows + 1) * (matrix.columns + 1));
    matrix.widths = g_new0(int, matrix.columns + 1);
    matrix.rows++;
    matrix.columns++;
    for (unsigned i = 0; i < results->cases->len; i++) {
        const struct result *result = results->cases->pdata[i];
        size_t cell = row_of(&matrix, result) * matrix.columns + column_of(&matrix, result);

        any |= result->format || result->target;
        totals_add(&matrix.cells[cell], result);
    }
    measure(&matrix);
    if (any) {
        print_row(&matrix, matrix.rows);
        for (size_t row = 0; row < matrix.rows; row++)
            print_row(&matrix, row);
        putchar('\n');
    }
    g_free(matrix.cells);
    g_free(matrix.widths);
}

void matrix_print_modules(const struct results *results)
{
    struct result *const *cases = (struct result *const *)results->cases->pdata;
    unsigned count = results->cases->len;
    struct totals totals = {0};

    if (count == 0 || cases[0]->module == cases[count - 1]->module)
        return;
    printf("%-14s %7s %7s %7s\n", "", "passed", "failed", "skipped");
    for (unsigned i = 0; i < count; i++) {
        totals_add(&totals, cases[i]);
        if (i + 1 < count && cases[i + 1]->module == cases[i]->module)
            continue;
        printf("%-14s %7u %7u %7u\n", cases[i]->module, totals.passed, totals.failed,
               totals.skipped);
        totals = (struct totals){0};
    }
    putchar('\n');
}
