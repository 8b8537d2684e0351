Resources:
  Orders:
    Properties:
      DefinitionString: !Sub |
        {"StartAt": "Pay", "TimeoutSeconds": 600, "States": {
          "Pay": {"Type": "Task", "Resource": "${Pay.Arn}", "TimeoutSeconds": 30, "Next": "Both",
            "Retry": [{"ErrorEquals": ["Busy", "Throttled"], "IntervalSeconds": ${Pause}, "MaxAttempts": 6},
                      {"ErrorEquals": ["States.ALL"]}],
            "Catch": [{"ErrorEquals": ["States.ALL"], "Next": "Both"}]},
          "Both": {"Type": "Parallel", "End": true, "Branches": [{"StartAt": "Ship", "States": {
            "Ship": {"Type": "Task", "Resource": "ship", "End": true,
              "Retry": [{"ErrorEquals": ["States.ALL"], "MaxAttempts": 0}]}}}]}}}
