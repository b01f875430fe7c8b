permissions:
  ask: [{tool: refund, arguments: {properties: {amount: {exclusiveMinimum: 100}}}}]
  allow: [{tool: refund}, {tool: "read_*"}]
