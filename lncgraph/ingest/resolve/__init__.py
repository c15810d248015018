"""From the spellings in files to nodes: one resolver for each of lncRNAs, miRNAs and diseases."""
