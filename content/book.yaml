format: 1

book:
  title: Knight’s tours
  pages: [index, four-rows, which-boards, warnsdorff, counting, magic, history]
