"""What fails most, where and when: the counts, costs and rates of `KnowledgeBase.overview`."""
