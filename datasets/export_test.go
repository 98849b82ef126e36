package datasets

var AppendAnswersTo = appendAnswers
