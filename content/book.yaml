format: 1

book:
  title: Knight’s tours
  bibliography: references.bib
  pages: [index, four-rows, which-boards, joined-edges, other-theorems, warnsdorff, counting, magic, history]
