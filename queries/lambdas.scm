; One match for each lambda. The rewriter reads a lambda's parts through these captures.
(lambda_expression
  captures: (capture_list) @lambda.captures
  parameters: (parameter_list)? @lambda.parameters
  result: (_)? @lambda.result
  body: (block) @lambda.body) @lambda
