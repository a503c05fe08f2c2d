"""What Word and OpenDocument files share: paragraphs, outlines, languages and the clean manuscript."""
