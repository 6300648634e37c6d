; One match for each part inside a lambda's head. lambdas.scm selects the lambda itself.

; Whatever stands between the commas of the capture list.
(lambda_expression
  captures: (capture_list
    [
      (capture)
      (reference_capture)
      (this)
      (default_capture) @lambda.default
    ] @lambda.entry))

; `(void)` is an empty list.
(lambda_expression
  parameters: (parameter_list
    (parameter) @lambda.parameter)
  (#not-eq? @lambda.parameter "void"))

; One pattern has all the specifiers, because each pattern adds to the time that it takes to compile a query.
(lambda_expression
  specifier: [
    (lambda_specifier "once") @lambda.once
    (lambda_specifier "mutable") @lambda.mutable
    (lambda_specifier "latest") @lambda.latest
  ])
