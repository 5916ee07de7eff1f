total = (1 +
         2   # comment
         +
         "three")
