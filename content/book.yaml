format: 1

book:
  title: Knight's tours
  pages: [four-rows, which-boards, warnsdorff, counting, magic, history]
