% Status : Satisfiable
