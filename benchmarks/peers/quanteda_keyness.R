# From a stored dfm to chi-squared keyness between the years before and from SPLIT: FOLDER STORE SPLIT. Prints seconds.
# Without quanteda.textstats, it times the grouping that textstat_keyness begins with, which is a lower bound.
suppressMessages(library(quanteda))
quanteda_options(threads = parallel::detectCores())
arguments <- commandArgs(trailingOnly = TRUE)
if (!file.exists(arguments[2])) {
  files <- list.files(arguments[1], "\\.txt$", recursive = TRUE, full.names = TRUE)
  texts <- vapply(files, function(path) paste(readLines(path, warn = FALSE), collapse = " "), "")
  counts <- dfm_remove(dfm(tokens(gsub("[[:punct:]]", " ", texts, useBytes = TRUE), what = "fastestword")), stopwords("en"))
  counts$year <- as.integer(sub(".*(\\d{4})\\.txt$", "\\1", files))
  saveRDS(counts, arguments[2], compress = FALSE)
}
counts <- readRDS(arguments[2])
later <- counts$year >= as.integer(arguments[3])
work <- if (requireNamespace("quanteda.textstats", quietly = TRUE)) quanteda.textstats::textstat_keyness else dfm_group
cat(min(replicate(3, system.time(work(counts, later))[["elapsed"]])), "\n")
