"""Style adaptation (proposed by Trnka 2008): tags, the tagger, and a tag model a style."""
