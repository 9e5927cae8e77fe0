package lazymeta;

import weka.core.TechnicalInformation;
import weka.core.TechnicalInformation.Field;

/** The source of the method. */
final class Citation {
  private Citation() {}

  static TechnicalInformation ofThePaper() {
    TechnicalInformation paper = new TechnicalInformation(TechnicalInformation.Type.INPROCEEDINGS);
    paper.setValue(Field.AUTHOR, "I. M. Galvan and J. M. Valls and N. Lecomte and P. Isasi");
    paper.setValue(Field.TITLE, "A Lazy Approach for Machine Learning Algorithms");
    paper.setValue(Field.BOOKTITLE, "Artificial Intelligence Applications and Innovations III");
    paper.setValue(Field.YEAR, "2009");
    paper.setValue(Field.VOLUME, "296");
    paper.setValue(Field.PAGES, "517 ff.");
    return paper;
  }
}
