"""Association rules on bit strings: GUHA's 4ft-Miner for tables, and Apriori for baskets."""
