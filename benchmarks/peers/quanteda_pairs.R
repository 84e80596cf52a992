# Sentence co-occurrence with quanteda: tokenised|raw STOP_LIST INPUT... Prints the sum of all pair counts.
suppressMessages(library(quanteda))
quanteda_options(threads = parallel::detectCores())
arguments <- commandArgs(trailingOnly = TRUE)
read <- function(path) readLines(path, encoding = "UTF-8", warn = FALSE)
inputs <- arguments[-(1:2)]

if (arguments[1] == "tokenised") {
  words <- tokens(unlist(lapply(inputs, read)), what = "fastestword")
} else {
  files <- list.files(inputs, "\\.txt$", recursive = TRUE, full.names = TRUE)
  texts <- vapply(files, function(path) paste(read(path), collapse = " "), "", USE.NAMES = FALSE)
  words <- tokens_tolower(tokens(unlist(tokenize_sentence(texts), use.names = FALSE), remove_punct = TRUE))
}
words <- tokens_remove(words, read(arguments[2]), valuetype = "fixed", case_insensitive = FALSE)
pairs <- fcm(tokens_trim(words, min_termfreq = 3), context = "document", count = "boolean")
cat(format(2 * (sum(pairs@x) - sum(Matrix::diag(pairs))), scientific = FALSE), "\n")
