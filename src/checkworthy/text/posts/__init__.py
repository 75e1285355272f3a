"""Text preparation and linguistic features for tweets, after Hüsünbeyi et al. (2022). Nothing here needs torch."""
