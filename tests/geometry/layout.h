/* Rows as batches, in every layout that the header allows. */
#ifndef LAYOUT_H
#define LAYOUT_H

#include "trial.h"

typedef enum layout { PLAIN, STRIDE_4, STRIDED, SHARED, STRUCTS, MIXED, LAYOUT_COUNT } layout;

/* The columns lie against guard pages, and last until release_guarded. SHARED shares each column
 * whose rows are equal. An optional column that says nothing is usually left out. */
volley_batch lay_out_as(const side *rows, layout style, dice *random);
volley_batch lay_out(const side *rows, dice *random);
/* The same for the queries of an index, which are refused if they share a layer and a mask of 0. */
volley_batch lay_out_queries(const side *rows, dice *random);
/* x and y in one array, as an engine keeps its vectors, and plain columns otherwise. */
volley_batch lay_out_vectors(const side *rows, dice *random);
/* An array of a game's own structs: the columns in any order, with gaps, and with one field for two
 * columns that are equal. Nothing may be read after the last row's last field. */
volley_batch lay_out_packed(const side *rows, dice *random);

#endif
