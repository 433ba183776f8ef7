% Status : Theorem
fof(goal,conjecture,
    ( ( ( wet => $true ) => cold ) <=> cold )
    & ( ( $false <=> wet ) <=> ~ wet )
    & ( ( cold <~> $true ) <=> ( cold => $false ) ) ).
